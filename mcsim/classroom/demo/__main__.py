"""The server: Voila, with our kernels and pages in place of its own."""

from typing import Any

from tornado.web import RedirectHandler
from traitlets import Unicode
from voila.app import Voila

from mcsim.classroom.demo import CAN_FORK, forking, pages
from mcsim.classroom.demo.kernels import Kernels
from mcsim.language.catalogues import ENGLISH
from mcsim.language.messages import set_language

# Voila links two style sheets on the internet. On a dead network they would stall the page.
_OWN_STYLES = "style-src 'self' 'unsafe-inline' blob: data:; frame-ancestors 'self'"


class Demonstrations(Voila):
    language = Unicode(ENGLISH, config=True)

    def init_settings(self) -> dict[str, Any]:
        set_language(self.language)
        self.config.HTMLExporter.language_code = self.language  # Fonts and voices follow it.
        self.voila_configuration.multi_kernel_manager_class = Kernels
        if CAN_FORK:
            self.config.Kernels.kernel_manager_class = f"{forking.__name__}.ForkedKernel"
            forking.start_template()
        return super().init_settings() | {
            "language": self.language,
            "headers": {"Content-Security-Policy": _OWN_STYLES},
            "compress_response": True,  # A page has 5 MB of scripts, and a class shares one Wi-Fi.
            "ws_ping_interval": 0,  # `Kernels` does the pinging.
        }

    def init_handlers(self) -> list[Any]:
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            # Voila's own front page is a list of file names.
            (r"/(?:voila/tree.*)?", RedirectHandler, {"url": pages.MENU}),
            (r"/voila/render/(.*)", pages.Page, page),
            (r"/voila/api/shutdown/(.*)", pages.Goodbye),
            (r"/api/kernels/(?P<kernel_id>[^/]+)", pages.Status),
            (r"/api/kernels/(?P<kernel_id>[^/]+)/channels", pages.Socket),
            *super().init_handlers(),
        ]


if __name__ == "__main__":
    if CAN_FORK:
        forking.leave_room_for_sockets()
    Demonstrations.launch_instance()
