kernel_programs += files('bc1.c', 'bc4.c', 'bc7.c')
