kernel_programs += files('alpha.c', 'arrange.c', 'combine.c', 'halve.c', 'quarter.c', 'resample.c')
