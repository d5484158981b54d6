/* Decodes a PNG and does nothing else: the yardstick for whole jobs. */
#include <png.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (argc != 2 || !png_image_begin_read_from_file(&image, argv[1]))
        return 1;
    void *texels = malloc(PNG_IMAGE_SIZE(image));
    int decoded = texels && png_image_finish_read(&image, NULL, texels, 0, NULL);
    free(texels);
    return !decoded;
}
