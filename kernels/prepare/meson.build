kernel_programs += files('alpha.c', 'arrange.c', 'combine.c', 'quarter.c', 'resample.c')
