kernel_programs += files('bc6h_decode.c')
