kernel_programs += files('uastc.c', 'uastc_decode.c')
