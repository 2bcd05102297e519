"""The panel of settings: the picker, the sliders and the floors."""
