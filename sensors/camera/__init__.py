"""Turn the pictures of a camera or a video into skeletons. No picture is kept or passed on."""
