kernel_programs += files('uastc_decode.c')
