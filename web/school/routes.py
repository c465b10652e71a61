"""The school's routes."""

from flask import Blueprint

school = Blueprint("school", __name__, url_prefix="/school")
