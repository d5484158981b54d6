#include <mipsmith.h>
#include <stdio.h>

static void show(const char *text, void *user_data)
{
    printf("note: %s\n", text);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s PICTURE TEXTURE\n", argv[0]);
        return 2;
    }
    const char *settings[] = {"format", "bc7", "quality", "fast", NULL};
    MipsmithOptions options = {.settings = settings, .notice = show};
    MipsmithDevices *devices;
    MipsmithFigures figures;

    MipsmithStatus status = mipsmith_open("auto", 0, &devices);
    if (status == MIPSMITH_OK)
        status = mipsmith_convert_file(devices, argv[1], argv[2], &options, &figures);
    if (status == MIPSMITH_OK)
        printf("%s, %d levels, %.2f dB\n", figures.format, figures.levels, figures.psnr_db);
    else
        fprintf(stderr, "%s\n", mipsmith_error());
    mipsmith_close(&devices);
    return status != MIPSMITH_OK;
}
