subdir('cli')
if get_option('gui')
  subdir('window')
endif
