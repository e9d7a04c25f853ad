"""The order of battle."""

from io import BytesIO

from msgspec.structs import replace
from pypdf import PdfReader

from siege.sheets.muster import muster_sheet
from tests.campaign.test_table import italy


def test_the_sheet_has_both_armies_and_the_name_as_typed():
    campaign = italy().now
    campaign = replace(campaign, settings=replace(campaign.settings, name="<b>Ῥώμη & co"))
    (page,) = PdfReader(BytesIO(muster_sheet(campaign))).pages
    for words in ("<b>Ῥώμη & co", "strength 19, 10 elements", "strength 24, 12 elements", "Mithridatic (II/48)"):
        assert words in page.extract_text()
