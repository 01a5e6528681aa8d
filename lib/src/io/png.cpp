#include <png.h>

#include <string>

#include "vbproc/error.h"
#include "vbproc/preview.h"

namespace vbproc {

void write_png(const Picture& picture, Sink& out) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = picture.size.width,
                    .height = picture.size.height,
                    .format = PNG_FORMAT_RGB};
    // Past this, trying every filter on every row takes far longer than drawing did.
    constexpr std::size_t most_bytes_to_squeeze = 8UZ << 20;
    if (picture.pixels.size() > most_bytes_to_squeeze) image.flags = PNG_IMAGE_FLAG_FAST;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    Buffer<std::byte> file(size);
    if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0) {
        throw Error{std::string("cannot encode the picture: ") + image.message};
    }
    out.write({file.data(), size});
}

}  // namespace vbproc
