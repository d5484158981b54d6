subdir('cli')
if get_option('gui')
  subdir('window')
endif
if get_option('gui') and not windows
  subdir('thumbnailer')
endif
