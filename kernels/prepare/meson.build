kernel_programs += files('alpha.c', 'arrange.c', 'quarter.c', 'resample.c')
