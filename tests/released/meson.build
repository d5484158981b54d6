test_programs += {'name': 'released', 'sources': [files('released.c'), batch_common]}
if get_option('gui')
  test_programs += {'name': 'released-settings', 'sources': files('settings.c'), 'depends': schemas}
endif
