widget_tests += {
}
