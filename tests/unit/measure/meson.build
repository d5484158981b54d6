test_programs += [{'name': 'measure', 'sources': files('measure.c')}]
test_programs += [{'name': 'precision', 'sources': files('precision.c')}]
test_programs += [{'name': 'score', 'sources': files('score.c')}]
