foreach name : ['choice', 'failures', 'memory']
  test_programs += [{'name': 'device-' + name, 'sources': files(name + '.c', 'common.c'), 'deps': faults_dep}]
endforeach
