kernel_programs += files('bc6h.c', 'bc6h_decode.c', 'bc6hs.c')
