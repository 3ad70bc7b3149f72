"""Discovery between real processes on separate hosts, while the network misbehaves."""

from unittest.mock import ANY

from tests.lan import needs_lan
from tests.net.support import ANNOUNCING, HERE, actor, expect

pytestmark = needs_lan


def test_a_table_is_followed_through_a_kill_a_restart_and_a_new_address(lan, start):
    lan.run(1, "sh", "-c", "ip addr flush eth0; ip addr add 10.9.9.1/24 dev eth0; ip addr add 10.77.0.1/24 dev eth0")
    host = start(lan.command(1, *actor("host", "attic")))
    browser = start(lan.command(2, *actor("find")))
    expect(browser, {"attic": "10.77.0.1"})  # the first of its addresses leads nowhere
    host.kill()
    expect(browser, {})
    start(lan.command(1, *actor("host", "attic")))
    expect(browser, {"attic": "10.77.0.1"})
    lan.readdress(1, "10.77.0.101")
    expect(browser, {"attic": "10.77.0.101"})


def test_machines_that_start_before_their_network_find_each_other_once_it_is_up(lan, start):
    for machine in (1, 2):
        lan.run(machine, "sh", "-c", "ip link set lo down; ip addr flush dev eth0")
    host = start(lan.command(1, *actor("host", "pi")))
    browser = start(lan.command(2, *actor("find")))
    expect(host, {"discoverable": False})
    expect(browser, None)
    lan.readdress(1, "10.77.0.11")
    lan.readdress(2, "10.77.0.12")
    expect(host, ANNOUNCING)
    expect(browser, {"pi": "10.77.0.11"})


def test_a_host_announces_itself_again_to_a_browser_that_missed_it_and_whose_questions_are_lost(lan, start):
    lan.block(1, "ip saddr 10.77.0.2 udp dport 5353")
    expect(start(lan.command(1, *actor("host", "attic"))), ANNOUNCING)
    expect(start(lan.command(3, *actor("doctor"))), ANY)  # by its end the first announcements are over
    expect(start(lan.command(2, *actor("find"))), {"attic": "10.77.0.1"})


def test_two_terminals_find_each_other_with_the_cable_out(lan, start):
    lan.unplug(1)
    start(lan.command(1, *actor("host", "alone")))
    expect(start(lan.command(1, *actor("find"))), {"alone": HERE})


def test_a_table_kept_to_loopback_is_not_offered_to_the_lan(lan, start):
    start(lan.command(1, *actor("host", "kept", HERE, 9000)))
    expect(start(lan.command(1, *actor("find", HERE))), {"kept": HERE})
    start(lan.command(1, *actor("host", "open")))
    expect(start(lan.command(2, *actor("census", 10))), ["open"])


def test_a_guest_whose_firewall_drops_direct_answers_still_finds_the_table(lan, start):
    lan.block(2, "iifname eth0 meta l4proto udp ip daddr != 224.0.0.251")
    start(lan.command(1, *actor("host", "attic")))
    expect(start(lan.command(2, *actor("find"))), {"attic": "10.77.0.1"})
