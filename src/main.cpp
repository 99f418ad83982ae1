#include "cli/cli.h"
#include "window/editor.h"

int main(int argc, char** argv) {
    return mipwright::run_command_line(argc, argv, mipwright::run_editor);
}
