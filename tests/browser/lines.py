"""Bad lines, made by holding or losing a page's POSTs. Its socket is left alone."""

from contextlib import contextmanager

from tests.browser.group import settled


@contextmanager
def _routed(page, handle):
    # The route stays afterwards. Removing it would race with a request that it is handling.
    is_bad = True

    def posts_only(route):
        return handle(route) if is_bad and route.request.method == "POST" else route.fallback()

    page.route("**/c/**", posts_only)
    yield
    is_bad = False


@contextmanager
def slow(page):
    """Nothing that is tapped inside reaches the server until the end."""
    held, is_slow = [], True
    with _routed(page, lambda route: held.append(route) if is_slow else route.continue_()):
        yield
        is_slow = False
        for route in held:
            route.continue_()
        settled(page)


def unreachable(page):
    """The Wi-Fi is up, and nothing gets through."""
    return _routed(page, lambda route: route.abort())


def _lose_answer(route):
    route.fetch()
    route.abort()


def answers_lost(page):
    """The server does what each gesture asks, and the page never hears so."""
    return _routed(page, _lose_answer)


@contextmanager
def first_answer_lost(page):
    """The server does what each gesture asks, and the page hears so only when it asks again."""
    heard = []

    def lose_once(route):
        is_repeat = route.request.post_data in heard
        heard.append(route.request.post_data)
        return route.continue_() if is_repeat else _lose_answer(route)

    with _routed(page, lose_once):
        yield
        settled(page)
    assert len(heard) == 2 * len(set(heard)) > 0
