foreach name, file : {'ui': 'test_shader_editor.py', 'ui-window': 'test_window.py'}
  test(name, with_display, args: [python.full_path(), tap, files(file)], suite: 'ui', protocol: 'tap',
    env: test_environment, depends: [stock_data, gesso, gesso_cli], is_parallel: false, timeout: 1200)
endforeach
