kernel_programs += files('error.c', 'maps.c', 'ssim.c')
