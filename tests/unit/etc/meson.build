test_programs += [{'name': 'etc', 'sources': files('etc.c')}]
