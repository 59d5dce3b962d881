<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gesso/widgets">
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/gesso/widgets/icons/scalable/actions">
    <file alias="gesso-assembly-symbolic.svg">icons/gesso-assembly-symbolic.svg</file>
    <file alias="gesso-backdrop-symbolic.svg">icons/gesso-backdrop-symbolic.svg</file>
    <file alias="gesso-ball-symbolic.svg">icons/gesso-ball-symbolic.svg</file>
    <file alias="gesso-camera-symbolic.svg">icons/gesso-camera-symbolic.svg</file>
    <file alias="gesso-cube-symbolic.svg">icons/gesso-cube-symbolic.svg</file>
    <file alias="gesso-cylinder-symbolic.svg">icons/gesso-cylinder-symbolic.svg</file>
    <file alias="gesso-effect-symbolic.svg">icons/gesso-effect-symbolic.svg</file>
    <file alias="gesso-error-symbolic.svg">icons/gesso-error-symbolic.svg</file>
    <file alias="gesso-export-symbolic.svg">icons/gesso-export-symbolic.svg</file>
    <file alias="gesso-frame-symbolic.svg">icons/gesso-frame-symbolic.svg</file>
    <file alias="gesso-include-symbolic.svg">icons/gesso-include-symbolic.svg</file>
    <file alias="gesso-instance-symbolic.svg">icons/gesso-instance-symbolic.svg</file>
    <file alias="gesso-layout-both-symbolic.svg">icons/gesso-layout-both-symbolic.svg</file>
    <file alias="gesso-layout-code-symbolic.svg">icons/gesso-layout-code-symbolic.svg</file>
    <file alias="gesso-layout-preview-symbolic.svg">icons/gesso-layout-preview-symbolic.svg</file>
    <file alias="gesso-light-symbolic.svg">icons/gesso-light-symbolic.svg</file>
    <file alias="gesso-material-symbolic.svg">icons/gesso-material-symbolic.svg</file>
    <file alias="gesso-model-symbolic.svg">icons/gesso-model-symbolic.svg</file>
    <file alias="gesso-plane-symbolic.svg">icons/gesso-plane-symbolic.svg</file>
    <file alias="gesso-problems-symbolic.svg">icons/gesso-problems-symbolic.svg</file>
    <file alias="gesso-properties-symbolic.svg">icons/gesso-properties-symbolic.svg</file>
    <file alias="gesso-quad-symbolic.svg">icons/gesso-quad-symbolic.svg</file>
    <file alias="gesso-reset-symbolic.svg">icons/gesso-reset-symbolic.svg</file>
    <file alias="gesso-snippet-symbolic.svg">icons/gesso-snippet-symbolic.svg</file>
    <file alias="gesso-sphere-symbolic.svg">icons/gesso-sphere-symbolic.svg</file>
    <file alias="gesso-texture-symbolic.svg">icons/gesso-texture-symbolic.svg</file>
    <file alias="gesso-torus-symbolic.svg">icons/gesso-torus-symbolic.svg</file>
    <file alias="gesso-warning-symbolic.svg">icons/gesso-warning-symbolic.svg</file>
  </gresource>
</gresources>
