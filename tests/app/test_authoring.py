import pygame

from game.level import catalogue
from tests.level.packs.making import files, write_folder, write_zip
from tests.support import run


def save(player, path, old, new):
    path.write_text(path.read_text().replace(old, new))
    player.wait(3, dt=0.2)


def test_a_save_reloads_the_level_and_keeps_the_camera(start, hop):
    player = start(hop)
    flight = player.scene
    player.hold("W")
    player.send(pygame.MOUSEWHEEL, y=3, precise_y=3.0)
    player.wait(5)
    player.send(pygame.WINDOWFOCUSLOST)
    save(player, hop, '"Hop"', '"Long jump"')
    assert player.scene is flight
    assert (flight.level.title, flight.world.time) == ("Long jump", 0)
    assert not flight.view.camera.automatic


def test_a_broken_save_shows_its_errors_and_keeps_the_last_good_level(start, hop):
    player = start(hop)
    good = player.scene.level
    save(player, hop, '"around": "Rock"', '"around": "Rokc"')
    assert player.scene.level is good
    assert 'Did you mean "Rock"?' in " ".join(player.look())
    player.tap("R", "W")
    player.wait(2)
    assert player.scene.world.ticks == 2
    save(player, hop, "Rokc", "Rock")
    assert player.scene.level is not good
    assert "Did you mean" not in " ".join(player.look())


def test_a_file_that_goes_and_comes_back_is_reloaded(start, hop):
    player, text = start(hop), hop.read_text()
    hop.unlink()
    player.wait(3, dt=0.2)
    assert player.scene.level.title == "Hop"
    hop.write_text(text)
    save(player, hop, "Hop", "Back")
    assert player.scene.level.title == "Back"


def test_a_dropped_level_appears_under_my_levels(start, hop):
    player = start()
    player.send(pygame.DROPFILE, file=str(hop))
    assert player.caption == "My levels"
    player.tap("RETURN")
    assert player.scene.level.title == "Hop"
    assert [entry.title for entry in catalogue.my_levels()] == ["Hop"]


def test_a_dropped_file_that_is_no_level_says_why(start, tmp_path):
    pygame.image.save(pygame.Surface((8, 8)), picture := tmp_path / "cat.png")
    player = start()
    player.send(pygame.DROPFILE, file=str(picture))
    assert "not a text file" in " ".join(player.look())
    assert catalogue.my_levels() == ()


def test_the_folder_is_followed_and_a_broken_file_hides_no_other(start, hop):
    player = start()
    player.click("My levels")
    assert "No levels of your own yet" in player.look()
    catalogue.my_folder().mkdir(parents=True)
    (catalogue.my_folder() / "a.json").write_text("{")
    hop.rename(catalogue.my_folder() / "b.json")
    player.wait(3, dt=0.2)
    assert {"1 error", "Hop"} <= player.look().keys()
    player.tap("RETURN", "RIGHT", "RETURN")
    assert player.scene.level.title == "Hop"


def test_play_refuses_a_broken_file_before_it_opens_a_window(hop):
    hop.write_text(hop.read_text().replace('"mass"', '"mas"'))
    result = run("play", hop)
    assert result.exit_code == 1
    assert "hop.json:" in result.stderr
    assert 'Did you mean "mass"?' in result.stderr


def test_a_dropped_pack_gets_a_shelf_whose_missions_lead_on(start, tmp_path):
    player = start()
    player.send(pygame.DROPFILE, file=str(write_zip(tmp_path / "trips.zip", files())))
    player.wait(2)
    assert {"Near", "Far"} <= player.look().keys()
    assert any("TRIPS" in words.upper() for words in player.look())
    tab = player.scene.tab
    assert [tab.leads_on(0), tab.leads_on(1)] == [True, False]
    player.tap("RETURN")
    assert player.scene.level.title == "Near"


def test_a_broken_zip_in_the_folder_is_a_card_that_says_why(start):
    write_folder(catalogue.my_folder(), {"cut.zip": b"PK\3\4"})
    player = start()
    player.click("My levels")
    assert "cut short" in " ".join(player.look())
