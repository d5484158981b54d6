kernel_programs += files()
