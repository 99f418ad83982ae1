// Built as a part of `mips` would be, which may see images and not files.
#include "image/image.h"

#include "codecs/codecs.h"
