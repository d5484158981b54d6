kernel_programs += files('bc7.c', 'bc7_decode.c')
