kernel_programs += files('bc4.c', 'bc4_fine.c', 'bc5.c', 'eac_r.c', 'eac_rg.c')
