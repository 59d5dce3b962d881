foreach name, needs : {'effects': syntax, 'images': formats, 'link': link, 'models': importer, 'packs': [library, navigation],
                       'terrains': terrain}
  seeds = custom_target('fuzz-seeds-' + name, output: name + '-seeds', env: test_environment,
    command: [python, '-B', files('make_seeds.py'), name, '@OUTPUT@'],
    depend_files: ['../support/image_files.py', '../support/model_files.py', '../support/pack_files.py'], build_by_default: true)
  replay = executable('replay-' + name, 'replay.c', name + '.c', dependencies: [support, needs],
    implicit_include_directories: false)
  test('fuzz-' + name, replay, args: seeds.full_path(), depends: seeds, suite: 'windowless', protocol: 'tap',
    env: test_environment, timeout: 600)
  if cc.get_id() == 'clang'
    fuzzer = executable('fuzz-' + name, name + '.c', dependencies: needs, link_args: '-fsanitize=fuzzer',
      implicit_include_directories: false, build_by_default: false)
    alias_target('fuzzer-' + name, fuzzer, seeds)
  endif
endforeach
