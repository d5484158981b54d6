kernel_programs += files('decode.c', 'encode.c')
