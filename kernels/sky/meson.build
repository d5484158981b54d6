kernel_programs += files('cells.c', 'panorama.c', 'prefilter.c')
