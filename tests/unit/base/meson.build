test_programs += [{'name': 'lanes', 'sources': files('lanes.c')}]
