// Reads RGBA8 texels from the standard input, and writes every level to the standard output, largest first:
//
//     raw_mips WIDTH HEIGHT < texels.rgba > levels.rgba

#include <mipwright/mips.h>

#include <exception>
#include <iostream>
#include <iterator>
#include <string>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: raw_mips WIDTH HEIGHT < texels.rgba > levels.rgba\n";
        return 2;
    }
    try {
        const std::string input(std::istreambuf_iterator<char>(std::cin), {});
        const mipwright::runtime::Texels texels{input.data(), input.size(), std::stoi(argv[1]), std::stoi(argv[2])};
        mipwright::runtime::Options options;
        options.filter = mipwright::runtime::Filter::Mitchell;
        options.wrap = mipwright::runtime::Wrap::Repeat;

        // A game would hand each level to glTexImage2D, or to its engine's like of it.
        for (const mipwright::runtime::Level& level : mipwright::runtime::make_mips(texels, options)) {
            std::cout.write(reinterpret_cast<const char*>(level.bytes.data()),
                            static_cast<std::streamsize>(level.bytes.size()));
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
