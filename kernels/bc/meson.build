kernel_programs += files('bc1.c', 'bc1_black.c', 'bc1a.c', 'bc2.c', 'bc3.c', 'ycocg.c')
