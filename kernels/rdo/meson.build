kernel_programs += files('astc.c', 'bc1.c', 'bc4.c', 'bc7.c', 'eac.c', 'etc.c', 'uastc.c')
