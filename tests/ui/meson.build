test('ui', with_display, args: [python.full_path(), tap, files('test_shader_editor.py')], suite: 'ui', protocol: 'tap',
  env: test_environment, depends: [stock_data, gesso, gesso_cli], is_parallel: false, timeout: 1200)
