# GTK takes 3 ms or more to render each symbolic SVG, and waits for it to paint. So the usual size is rendered here.
icon_names = [
  'constant', 'graph', 'parameter', 'ramp', 'range', 'range-curve', 'tick',
  'assembly', 'backdrop', 'ball', 'bust', 'camera', 'cube', 'cylinder', 'effect', 'error', 'export', 'frame', 'include',
  'instance', 'material', 'model', 'plane', 'problems', 'properties', 'quad', 'reset', 'snippet', 'sphere', 'torus',
  'warning']
icon_names += [
  'key-constant', 'key-cubic', 'key-linear', 'normalise', 'reverse', 'snap', 'tangent-automatic', 'tangent-flat']
icon_names += ['curves-panel', 'particles', 'text']
icon_names += ['terrain-layer']
icon_names += ['angle', 'draw', 'fly', 'four-views', 'link', 'local', 'move', 'rotate', 'scale', 'select', 'surface']
icon_names += [
  'bloom', 'bounds', 'figures', 'grid', 'ground', 'handles', 'loop', 'motion', 'overdraw', 'step-back', 'step-on', 'view']
icon_names += ['bound', 'build', 'game', 'probe']
icon_names += ['compare', 'relief', 'texture', 'tile']
icon_names += ['bone', 'isolate', 'light', 'maps', 'nodes', 'person', 'review', 'wireframe']
# Charter's types of entity, its panels, and what a project's types choose from.
icon_names += [
  'agent', 'area', 'blocker', 'cover', 'expect-cover', 'expect-no-path', 'expect-path', 'group', 'jump', 'lamp', 'post',
  'layer', 'marker', 'prefab', 'region', 'route', 'spawner', 'start', 'water', 'wedge']
icon_names += ['terrain']
icon_names += ['ocean']
icon_names += ['hidden', 'level', 'locked', 'palette', 'passed', 'shown', 'unlocked']
icon_names += ['bolt', 'chest', 'coin', 'door', 'flag', 'heart', 'key', 'skull', 'speaker', 'star', 'target']
icon_names += ['sky']
icon_names += ['blend', 'erase', 'flatten', 'lower', 'noise', 'paint', 'pick', 'raise', 'restore', 'sculpt', 'smooth']
icon_names += ['flat', 'hills', 'import', 'island', 'mesas', 'mountains']
icon_names += ['nav-mesh', 'why']
encode_icon = find_program('gtk4-encode-symbolic-svg')
rendered_icons = []
drawn_entries = []
rendered_entries = []
foreach name : icon_names
  drawn = 'gesso-@0@-symbolic.svg'.format(name)
  rendered = 'gesso-@0@-symbolic.symbolic.png'.format(name)
  rendered_icons += custom_target(input: drawn, output: rendered,
    command: [encode_icon, '--output', '@OUTDIR@', '@INPUT@', '16x16'])
  drawn_entries += '<file>@0@</file>'.format(drawn)
  rendered_entries += '<file>@0@</file>'.format(rendered)
endforeach

icon_list = configure_file(input: 'icons.gresource.xml.in', output: 'icons.gresource.xml',
  configuration: {'DRAWN': ''.join(drawn_entries), 'RENDERED': ''.join(rendered_entries)})
icon_resources = gnome.compile_resources('icon-resources', icon_list,
  c_name: 'gesso_icons',
  dependencies: rendered_icons,
  extra_args: '--manual-register')
