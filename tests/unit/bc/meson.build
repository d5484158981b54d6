test_programs += [{'name': 'bc-decode', 'sources': files('decode.c')}]
