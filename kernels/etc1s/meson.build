kernel_programs += files('alpha.c', 'fit.c', 'match.c')
