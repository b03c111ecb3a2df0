"""A fake Yandex Cloud that the real provider accepts. `trestle_tests::fake::Yandex` starts and steers it.

It keeps what each request asked for, and answers with as much of that as the API's descriptors allow. So it
knows no quotas or permissions, and of the cloud's own defaults only those in `filled.yaml`.
"""
