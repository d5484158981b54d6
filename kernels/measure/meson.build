kernel_programs += files('error.c', 'maps.c', 'score.c', 'sight.c', 'ssim.c')
