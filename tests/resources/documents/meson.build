foreach name : ['history', 'recovery', 'saving', 'store']
  windowless_tests += {'documents-' + name: {'sources': files(name + '.c', 'fixture.c'), 'needs': [documents]}}
endforeach
