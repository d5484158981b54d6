kernel_programs += files('widen.c')
