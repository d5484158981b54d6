test_programs += [
  {'name': 'bc-decode', 'sources': files('decode.c')},
  {'name': 'bc-encode', 'sources': files('encode.c')},
  {'name': 'bc-floors', 'sources': files('floors.c'), 'suite': 'samples'},
]
foreach format : ['bc1', 'bc1a', 'bc2', 'bc3', 'ycocg']
  test_programs += {
    'name': format + '-devices',
    'sources': files('devices.c'),
    'deps': declare_dependency(compile_args: '-DFORMAT="@0@"'.format(format)),
  }
endforeach
