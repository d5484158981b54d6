kernel_programs += files('etc1.c', 'etc2.c', 'etc2a.c', 'etc2a1.c')
