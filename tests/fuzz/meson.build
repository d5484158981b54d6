test_programs += []
