"""A window that shows one picture after another."""

from pylon_gym._layout import Array


class Window:
    def __init__(self, title: str, picture: Array) -> None:
        try:
            from matplotlib import pyplot
        except ImportError as error:
            raise ImportError("A window needs Matplotlib: install pylon-gym with its plots extra") from error
        self._figure = pyplot.figure()
        axes = self._figure.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        self._image = axes.imshow(picture)
        manager = self._figure.canvas.manager
        if manager and self._figure.canvas.required_interactive_framework:
            manager.set_window_title(title)
            manager.show()

    def show(self, picture: Array) -> None:
        self._image.set_data(picture)
        self._figure.canvas.draw()
        self._figure.canvas.flush_events()

    def close(self) -> None:
        from matplotlib import pyplot

        pyplot.close(self._figure)
