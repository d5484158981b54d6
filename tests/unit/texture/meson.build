test_programs += {'name': 'texture', 'sources': files('values.c')}
