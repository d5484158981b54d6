subdir('cli')
if get_option('gui')
  subdir('thumbnailer')
  subdir('window')
endif
