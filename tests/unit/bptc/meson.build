test_programs += [{'name': 'bc7', 'sources': files('bc7.c')}]
