test_programs += [{'name': 'measure', 'sources': files('measure.c')}]
