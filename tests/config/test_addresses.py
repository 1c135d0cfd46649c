import ifaddr
import pytest

from config.addresses import lan_addresses, parse_public_url


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Dice.Example.org/", "https://dice.example.org"),
        ("https://dice.example.org:443", "https://dice.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_a_public_address_is_written_as_browsers_write_it(typed, origin):
    assert parse_public_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["dice.example.org", "ftp://a.test", "https://*", "http://a.test:x", "http://a.test/b"]
)
def test_a_bad_public_address_gets_one_line(typed):
    with pytest.raises(SystemExit, match="BOXCARS_URL should look like"):
        parse_public_url(typed)


def test_the_rooms_network_comes_before_containers_and_tunnels(monkeypatch):
    ips = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
