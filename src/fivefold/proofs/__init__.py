"""Strategy trees and certificates."""
