test_programs += [{'name': 'channel', 'sources': files('channel.c')}]
